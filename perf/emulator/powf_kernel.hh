#pragma once

// One thread an element.
void launch_powf(const float* x, const float* y, float* result, unsigned count);
