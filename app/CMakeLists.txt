add_executable(trainwright WIN32 main.cpp)
target_link_libraries(trainwright PRIVATE trainwright_ui)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(trainwright-cli ${cli_sources})
target_link_libraries(trainwright-cli PRIVATE trainwright_models)

foreach(program trainwright trainwright-cli)
    target_compile_definitions(${program} PRIVATE TRAINWRIGHT_VERSION="${PROJECT_VERSION}")
endforeach()
