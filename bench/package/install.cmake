# Installs the program with its manual, completion, scenarios, ports and docs, and sets up CPack.
install(TARGETS beltbench)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scenarios ${PROJECT_SOURCE_DIR}/plot
                  ${PROJECT_SOURCE_DIR}/core/ports
        DESTINATION ${CMAKE_INSTALL_DATADIR}/beltbench)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/results TYPE DOC
        USE_SOURCE_PERMISSIONS PATTERN local EXCLUDE)
install(FILES package/completion.bash RENAME beltbench
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The program writes its own manual page, so that it cannot differ from --help.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET beltbench POST_BUILD
                     COMMAND beltbench --manual > ${CMAKE_CURRENT_BINARY_DIR}/beltbench.1)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/beltbench.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The beltbench project")
set(CPACK_PACKAGE_DESCRIPTION
    "Races algorithms on a scenario, checks their answers and writes timings and charts.")
set(CPACK_PACKAGE_FILE_NAME
    beltbench-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "hyperfine, valgrind")
set(CPACK_OUTPUT_CONFIG_FILE ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
include(CPack)
