add_executable(trainwright WIN32 main.cpp)
target_link_libraries(trainwright PRIVATE trainwright_ui)

add_executable(trainwright-cli cli/main.cpp cli/Invocation.cpp cli/Commands.cpp cli/ExplainCommand.cpp
    cli/PreflightCommand.cpp cli/SubmitCommand.cpp)
target_link_libraries(trainwright-cli PRIVATE trainwright_models)

foreach(program trainwright trainwright-cli)
    target_compile_definitions(${program} PRIVATE TRAINWRIGHT_VERSION="${PROJECT_VERSION}")
endforeach()
