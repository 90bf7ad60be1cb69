# Writes build_info.c at every build, touching it only when it changes; see timing/machine.h.
cmake_minimum_required(VERSION 3.21)
set(COMMIT "")
if(EXISTS ${ROOT}/.git)
  execute_process(COMMAND git describe --always --dirty --abbrev=12 WORKING_DIRECTORY ${ROOT}
                  OUTPUT_VARIABLE COMMIT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(COMMIT STREQUAL "")
  set(COMMIT unknown)
endif()
file(CONFIGURE OUTPUT build_info.c ESCAPE_QUOTES @ONLY CONTENT [[
#include "timing/machine.h"
const char build_version[] = "@VERSION@";
const char build_commit[] = "@COMMIT@";
const char build_compiler[] = "@COMPILER@";
const char build_flags[] = "@FLAGS@";
]])
