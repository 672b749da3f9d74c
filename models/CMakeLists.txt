file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/images/[^/]+$")
add_library(trainwright_models STATIC ${sources})
target_include_directories(trainwright_models PUBLIC ${PROJECT_SOURCE_DIR})

# yaml-cpp 0.8 moved its target into a namespace.
target_link_libraries(trainwright_models
    PUBLIC Qt6::Core tl::expected
    PRIVATE Qt6::Network OpenSSL::Crypto LibArchive::LibArchive nlohmann_json::nlohmann_json
        $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_precompile_headers(trainwright_models PRIVATE
    <QDate> <QHash> <QMap> <QRegularExpression> <QStringList> <functional> <optional> <tl/expected.hpp>)

qt_add_resources(trainwright_models catalog
    BASE ${PROJECT_SOURCE_DIR}/resources
    PREFIX /
    OPTIONS --no-compress
    FILES
        ${PROJECT_SOURCE_DIR}/resources/catalog/ai-platform.json
        ${PROJECT_SOURCE_DIR}/resources/catalog/vertex.json
        ${PROJECT_SOURCE_DIR}/resources/schema/ai-platform.json
        ${PROJECT_SOURCE_DIR}/resources/schema/vertex.json
        ${PROJECT_SOURCE_DIR}/resources/catalog/tione.json
        ${PROJECT_SOURCE_DIR}/resources/schema/tione.json
        ${PROJECT_SOURCE_DIR}/resources/models.json
        ${PROJECT_SOURCE_DIR}/resources/failures.json)

# Apart, because it needs Qt Gui and the command line must not load that.
file(GLOB image_sources CONFIGURE_DEPENDS images/*.cpp)
add_library(trainwright_images STATIC ${image_sources})
target_link_libraries(trainwright_images PUBLIC trainwright_models Qt6::Gui)
