add_library(trainwright_wizard STATIC Wizard.cpp)
target_link_libraries(trainwright_wizard PUBLIC trainwright_ui)
add_executable(trainwright WIN32 main.cpp)
target_link_libraries(trainwright PRIVATE trainwright_wizard)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(trainwright-cli ${cli_sources})
target_link_libraries(trainwright-cli PRIVATE trainwright_models)

foreach(target trainwright_wizard trainwright-cli)
    target_compile_definitions(${target} PRIVATE TRAINWRIGHT_VERSION="${PROJECT_VERSION}")
endforeach()
install(TARGETS trainwright trainwright-cli)
