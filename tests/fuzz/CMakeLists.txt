# libFuzzer targets, apart from the main build because they need clang. run.sh builds and runs them.
cmake_minimum_required(VERSION 3.21)
project(beltbench_fuzz LANGUAGES C)

set(BELTBENCH_PROGRAM ON CACHE BOOL "")
add_compile_options(-O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all)
add_link_options(-fsanitize=address,undefined)
add_subdirectory(../.. beltbench EXCLUDE_FROM_ALL)

file(GLOB targets CONFIGURE_DEPENDS fuzz_*.c)
foreach(source IN LISTS targets)
  get_filename_component(target ${source} NAME_WE)
  add_executable(${target} ${source} harness.c)
  target_link_libraries(${target} PRIVATE beltbench_program)
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(fuzz_save PRIVATE ../support/saves.c)
target_include_directories(fuzz_save PRIVATE ..)
