# A script that writes config/build.json. It runs at each build, since the commit may have changed.

execute_process(COMMAND git -C "${SOURCE}" describe --always --dirty --abbrev=40 --exclude=*
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT commit)
  set(commit unknown)
endif()

string(REPLACE " " "\", \"" targets "${targets}")
set(description "{\"targets\": [\"${targets}\"]}")
foreach(field platform compiler flags commit)
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" text "${${field}}")
  string(JSON description SET "${description}" ${field} "\"${text}\"")
endforeach()
file(WRITE "${OUTPUT}" "${description}\n")
