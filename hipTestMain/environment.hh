// The stack under test, and whether tests can run on it at all.
#pragma once

#include <hip_test/device.hh>
#include <string>

#include "config/known_defects.hh"

namespace hip_test {

struct Environment {
  config::Stack stack;
  Device device;
  int device_count = 0;
  std::string driver;
  std::string runtime;
  bool emulated = false;
};

// Throws one diagnosis where there is no device, or no code for it.
Environment discover_environment();

struct DeviceHealth {
  std::string error;  // that the last test left behind; empty if none
  bool usable = true;
};

// Waits for the device, and gives the next test device 0 and no pending error.
DeviceHealth settle_device();

}  // namespace hip_test
