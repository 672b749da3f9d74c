file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/imagecheck/[^/]+$")
add_library(trainwright_models STATIC ${sources})
set_target_properties(trainwright_models PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
add_dependencies(generated_sources trainwright_models_autogen)
target_include_directories(trainwright_models PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(trainwright_models SYSTEM PRIVATE ${TOML_INCLUDE_DIR})

cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBEXECDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_BINDIR} OUTPUT_VARIABLE libexec)
target_compile_definitions(trainwright_models PRIVATE INSTALLED_DEMO_FOLDER="${libexec}/trainwright")

# yaml-cpp 0.8 moved its target into a namespace.
target_link_libraries(trainwright_models
    PUBLIC Qt6::Core tl::expected
    PRIVATE nlohmann_json::nlohmann_json Qt6::Network OpenSSL::Crypto LibArchive::LibArchive PkgConfig::libgit2
        PkgConfig::libisal PkgConfig::tree_sitter tree_sitter_python
        $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
if(WIN32)
    # What the static builds of OpenSSL and libgit2 need.
    target_link_libraries(trainwright_models PRIVATE ${libgit2_STATIC_LDFLAGS} ws2_32 crypt32 bcrypt)
    target_compile_definitions(trainwright_models PRIVATE LIBARCHIVE_STATIC)
endif()
target_precompile_headers(trainwright_models PRIVATE
    <QDate> <QHash> <QMap> <QRegularExpression> <QStringList> <functional> <optional> <tl/expected.hpp>)

file(GLOB_RECURSE data CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/resources/*.json ${PROJECT_SOURCE_DIR}/resources/*.yaml
    ${PROJECT_SOURCE_DIR}/resources/*.py ${PROJECT_SOURCE_DIR}/resources/*.txt ${PROJECT_SOURCE_DIR}/resources/*.jsonl
    ${PROJECT_SOURCE_DIR}/resources/*.dockerfile)
qt_add_resources(trainwright_models catalog
    BASE ${PROJECT_SOURCE_DIR}/resources
    PREFIX /
    OPTIONS --no-compress
    FILES ${data})

file(GLOB translations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/translations/*.ts)
qt_add_translation(compiled_translations ${translations} OPTIONS -silent)
qt_add_resources(trainwright_models translations
    BASE ${CMAKE_CURRENT_BINARY_DIR}
    PREFIX /translations
    FILES ${compiled_translations})

# Apart, because it needs Qt Gui and the command line must not load that.
file(GLOB image_sources CONFIGURE_DEPENDS imagecheck/*.cpp)
add_library(trainwright_imagecheck STATIC ${image_sources})
target_link_libraries(trainwright_imagecheck PUBLIC trainwright_models Qt6::Gui)
