# Every test_*.c is a cmocka program and every test_*.sh drives the built program. Each is one CTest
# test, named by its path: core/lookup/rule, cli/run. Other .c files are shared by all of them.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB_RECURSE support_sources CONFIGURE_DEPENDS core/*.c bench/*.c support/*.c)
set(test_sources ${support_sources})
list(FILTER test_sources INCLUDE REGEX "/test_[^/]*$")
list(FILTER support_sources EXCLUDE REGEX "/test_[^/]*$")
file(GLOB test_scripts CONFIGURE_DEPENDS cli/test_*.sh)

add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(test_support PUBLIC beltbench_core PkgConfig::CMOCKA
                      $<TARGET_NAME_IF_EXISTS:beltbench_program>)
target_compile_options(test_support PUBLIC -Wall -Wextra)

function(test_name_of path result)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${path})
  string(REGEX REPLACE "test_([^/]*)\\.[a-z]+$" "\\1" name ${name})
  set(${result} ${name} PARENT_SCOPE)
endfunction()

foreach(source IN LISTS test_sources)
  test_name_of(${source} name)
  string(REPLACE "/" "_" target test_${name})
  add_executable(${target} ${source})
  target_link_libraries(${target} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${target})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900)
endforeach()

foreach(script IN LISTS test_scripts)
  test_name_of(${script} name)
  add_test(NAME ${name} COMMAND bash ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT
                       "BELTBENCH=$<TARGET_FILE:beltbench>;BUILD_DIR=${PROJECT_BINARY_DIR}")
endforeach()
