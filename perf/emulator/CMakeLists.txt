hip_cts_add_feature(EmulatorPerf AREAS perf SOURCES powf.cc powf_kernel.hip)
