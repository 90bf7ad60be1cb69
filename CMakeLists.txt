cmake_minimum_required(VERSION 3.21)
project(beltbench VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Benchmarks and validates collision and belt algorithms for 2D games")

# A game that pulls this project in gets only the library, and needs none of the program's packages.
option(BELTBENCH_PROGRAM "Build the beltbench program" ${PROJECT_IS_TOP_LEVEL})
option(BELTBENCH_INSTALL "Add install rules and packages" ${PROJECT_IS_TOP_LEVEL})
option(BELTBENCH_TESTS "Build the tests (needs cmocka)" OFF)
option(BELTBENCH_WERROR "Treat warnings in the source as errors" OFF)
set(BELTBENCH_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

# clang-cl calls itself Clang but takes Microsoft's options, where -Wall means every warning.
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
  set(takes_gcc_options ON)
else()
  set(takes_gcc_options OFF)
endif()

if(BELTBENCH_SANITIZE)
  if(NOT takes_gcc_options)
    message(FATAL_ERROR "BELTBENCH_SANITIZE needs GCC, or Clang with GCC's options.")
  endif()
  # Without no-recover, UBSan prints its report and exits 0.
  add_compile_options(-fsanitize=${BELTBENCH_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${BELTBENCH_SANITIZE})
endif()

# Turns on the usual warnings, and any further ones that are named after the target.
function(beltbench_warnings target)
  if(takes_gcc_options)
    target_compile_options(${target} PRIVATE -Wall -Wextra ${ARGN}
                           $<$<BOOL:${BELTBENCH_WERROR}>:-Werror>)
  endif()
endfunction()

function(beltbench_strict_warnings target)
  beltbench_warnings(${target} -Wconversion -Wpedantic -Wvla -Wstrict-prototypes
                     -Wmissing-prototypes $<$<C_COMPILER_ID:GNU>:-Wshadow=local>)
endfunction()

include(GNUInstallDirs)
add_subdirectory(core)
if(BELTBENCH_PROGRAM)
  if(WIN32)
    message(FATAL_ERROR "On Windows the beltbench program runs under WSL. To build only the "
                        "library, add -DBELTBENCH_PROGRAM=OFF.")
  endif()
  add_subdirectory(bench)
endif()
if(BELTBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
