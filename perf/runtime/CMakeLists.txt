hip_cts_add_feature(RuntimePerfTest AREAS perf SOURCES bandwidth.cc kernels.hip latency.cc)
