find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET yaml-0.1 jansson zlib libzstd expat libpng)
find_package(Iconv REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

option(BELTBENCH_CHIPMUNK "Race against Chipmunk2D, if it is installed" ON)
find_library(CHIPMUNK_LIBRARY chipmunk)
find_path(CHIPMUNK_INCLUDE_DIR chipmunk/chipmunk.h)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources main.c)
set(peer_sources ${sources})
list(FILTER peer_sources INCLUDE REGEX "/chipmunk\\.c$")
list(FILTER sources EXCLUDE REGEX "/chipmunk\\.c$")

# Writes MACRO(name) once for each name that `pattern` finds among the sources.
function(write_registry file macro pattern)
  set(names ${sources})
  list(FILTER names INCLUDE REGEX ${pattern})
  list(TRANSFORM names REPLACE ${pattern} "${macro}(\\1)\n")
  list(REMOVE_DUPLICATES names)
  list(JOIN names "" lines)
  file(CONFIGURE OUTPUT ${file} CONTENT "${lines}" @ONLY)
endfunction()
write_registry(commands.inc COMMAND "^cli/commands/([a-z]+)\\.c$")
write_registry(problems.inc PROBLEM "^problems/([a-z]+)/.*$")

file(GLOB_RECURSE bundled CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/scenarios/* ${PROJECT_SOURCE_DIR}/plot/*)
file(CONFIGURE OUTPUT bundled.txt CONTENT "${bundled}" @ONLY)
list(TRANSFORM bundled PREPEND ${PROJECT_SOURCE_DIR}/)
add_custom_command(
  OUTPUT bundle.c
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/bundle.cmake
  DEPENDS ${bundled} bundle.cmake ${CMAKE_CURRENT_BINARY_DIR}/bundled.txt
  VERBATIM)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" flags)
if(BELTBENCH_SANITIZE)
  string(APPEND flags " -fsanitize=${BELTBENCH_SANITIZE}")
endif()
add_custom_target(
  beltbench_build_info
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
          "-DCOMPILER=${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}" "-DFLAGS=${flags}"
          -P ${CMAKE_CURRENT_SOURCE_DIR}/build_info.cmake
  BYPRODUCTS build_info.c
  VERBATIM)

# Everything but main, so that the tests can link it.
add_library(beltbench_program STATIC ${sources} bundle.c build_info.c)
add_dependencies(beltbench_program beltbench_build_info)
target_include_directories(beltbench_program
                           PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core
                           PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(beltbench_program SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_compile_definitions(beltbench_program PUBLIC _XOPEN_SOURCE=700 _DEFAULT_SOURCE
                           _DARWIN_C_SOURCE)
target_link_libraries(beltbench_program PUBLIC beltbench_core PkgConfig::LIBRARIES Iconv::Iconv
                      ${CSV_LIBRARY} ${CMAKE_DL_LIBS} m)
beltbench_strict_warnings(beltbench_program)

if(BELTBENCH_CHIPMUNK AND CHIPMUNK_LIBRARY AND CHIPMUNK_INCLUDE_DIR)
  target_sources(beltbench_program PRIVATE ${peer_sources})
  target_compile_definitions(beltbench_program PUBLIC HAVE_CHIPMUNK)
  target_include_directories(beltbench_program SYSTEM PRIVATE ${CHIPMUNK_INCLUDE_DIR})
  target_link_libraries(beltbench_program PUBLIC ${CHIPMUNK_LIBRARY})
endif()

add_executable(beltbench main.c)
set_target_properties(beltbench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(beltbench PRIVATE beltbench_program)
beltbench_strict_warnings(beltbench)

if(BELTBENCH_INSTALL)
  include(package/install.cmake)
endif()
