# Every test_*.c is a cmocka program and every test_*.sh drives the built program. Each is one CTest
# test, named by its path: core/lookup/rule, cli/run. Other .c files are helpers that they share.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# Sets `tests` to the test_*.c files in the folders named, and `helpers` to their other .c files.
function(find_test_sources tests helpers)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE others CONFIGURE_DEPENDS ${patterns})
  set(mains ${others})
  list(FILTER mains INCLUDE REGEX "/test_[^/]*$")
  list(FILTER others EXCLUDE REGEX "/test_[^/]*$")
  set(${tests} ${mains} PARENT_SCOPE)
  set(${helpers} ${others} PARENT_SCOPE)
endfunction()

function(test_name_of path result)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${path})
  string(REGEX REPLACE "test_([^/]*)\\.[a-z]+$" "\\1" name ${name})
  set(${result} ${name} PARENT_SCOPE)
endfunction()

# Builds only what the tests with "threads" in their names need, for a run under TSan.
add_custom_target(thread_tests)

# Adds a test that needs `target` built, and runs the command that follows.
function(register_test name target)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
  if(name MATCHES threads)
    add_dependencies(thread_tests ${target})
  endif()
endfunction()

# Adds a test for each source that follows, linked with `libraries`.
function(add_c_tests libraries)
  foreach(source IN LISTS ARGN)
    test_name_of(${source} name)
    string(REPLACE "/" "_" target test_${name})
    add_executable(${target} ${source})
    target_link_libraries(${target} PRIVATE ${libraries})
    beltbench_warnings(${target})
    register_test(${name} ${target} ${target})
  endforeach()
endfunction()

# The library's thread tests do not link the program, so that TSan's build can leave it out.
find_test_sources(core_tests core_helpers core support)
add_library(test_support STATIC ${core_helpers})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/core)
target_compile_definitions(test_support PUBLIC _XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE)
target_compile_definitions(test_support PUBLIC TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC beltbench_core PkgConfig::CMOCKA m)
beltbench_warnings(test_support)
set(thread_sources ${core_tests})
list(FILTER thread_sources INCLUDE REGEX "threads[^/]*$")
list(FILTER core_tests EXCLUDE REGEX "threads[^/]*$")
add_c_tests(test_support ${thread_sources})

find_test_sources(bench_tests bench_helpers bench)
add_library(test_program_support STATIC ${bench_helpers})
target_link_libraries(test_program_support PUBLIC test_support beltbench_program)
beltbench_warnings(test_program_support)
add_c_tests(test_program_support ${core_tests} ${bench_tests})

# Linking the fuzz targets needs libFuzzer (see fuzz/run.sh). Compiling them here keeps them current.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.c)
add_library(fuzz_objects OBJECT ${fuzz_sources})
target_include_directories(fuzz_objects PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_objects PRIVATE beltbench_program)
beltbench_warnings(fuzz_objects)

# The C ports are built here for the warnings, and so that the linter knows their flags.
foreach(port IN ITEMS SEGMENT GAP)
  add_library(port_${port} OBJECT ${PROJECT_SOURCE_DIR}/core/ports/c/driver.c)
  target_compile_definitions(port_${port} PRIVATE ${port})
  target_include_directories(port_${port} PRIVATE ${PROJECT_SOURCE_DIR}/core/include)
  beltbench_warnings(port_${port})
endforeach()

# A script compiles plug-ins and games with this build's compiler, whose sanitizers they must share.
set(environment BELTBENCH=$<TARGET_FILE:beltbench> BUILD_DIR=${PROJECT_BINARY_DIR}
    CC=${CMAKE_C_COMPILER})
file(GLOB test_scripts CONFIGURE_DEPENDS cli/test_*.sh)
foreach(script IN LISTS test_scripts)
  test_name_of(${script} name)
  register_test(${name} beltbench bash ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}")
endforeach()

# The longest start first, so that no core is left idle at the end.
set_tests_properties(cli/docs cli/install cli/planted cli/plugin cli/usage PROPERTIES COST 100)
