# Writes functions.inc: a line FUNCTION(name, symbol, returns_text, deprecated) for each function
# that hip_runtime_api.h declares and the runtime exports.

find_file(HIP_CTS_API_HEADER hip/hip_runtime_api.h HINTS "${hip_INCLUDE_DIR}" "${ROCM_PATH}/include" REQUIRED)
get_target_property(runtime hip::amdhip64 LOCATION)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${HIP_CTS_API_HEADER}")

file(READ "${HIP_CTS_API_HEADER}" header)
execute_process(COMMAND "${CMAKE_NM}" --dynamic --defined-only "${runtime}"
                OUTPUT_VARIABLE exports COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "(DEPRECATED\\([^)]*\\))?\n(hipError_t|const char\\*|int) hip[A-Za-z0-9_]+\\("
       declarations "${header}")

set(names "")
set(text "")
foreach(declaration IN LISTS declarations)
  string(REGEX MATCH "(hip[A-Za-z0-9_]+)\\($" name "${declaration}")
  set(name "${CMAKE_MATCH_1}")
  # The header renames some functions whose structures have changed.
  if(exports MATCHES " ${name}R0600[@\n]")
    set(symbol ${name}R0600)
  elseif(exports MATCHES " ${name}[@\n]")
    set(symbol ${name})
  else()
    continue()
  endif()
  if(name IN_LIST names)
    continue()
  endif()
  list(APPEND names ${name})
  set(returns_text false)
  set(deprecated false)
  if(declaration MATCHES "\nconst char")
    set(returns_text true)
  endif()
  if(declaration MATCHES "^DEPRECATED")
    set(deprecated true)
  endif()
  string(APPEND text "FUNCTION(${name}, ${symbol}, ${returns_text}, ${deprecated})\n")
endforeach()
file(CONFIGURE OUTPUT functions.inc CONTENT "${text}" @ONLY)
