// How much work a run does. A level scales only the sampled part of a test, never its boundaries.
#pragma once

namespace hip_test {

enum class Level { quick, standard, full };

Level level();

template <class T>
T by_level(T quick, T standard, T full) {
  const Level now = level();
  return now == Level::quick ? quick : now == Level::standard ? standard : full;
}

}  // namespace hip_test
