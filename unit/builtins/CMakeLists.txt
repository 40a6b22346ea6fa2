# hipRTC compiles the kernels for the GPU at hand, so none has to be built for every target.
hip_cts_add_feature(BuiltinsTest AREAS builtins
  SOURCES arithmetic.cc buffers.cc builtin.cc chip.cc comparisons.cc cross_lane.cc dpp.cc
    float_builtins.cc float_instructions.cc idiom.cc integer_instructions.cc memory_instructions.cc
    module.cc operands.cc
  LIBRARIES hip_cts_lanes hip_cts_rtc)
