file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(heavy|images)/[^/]+$")
add_library(trainwright_models STATIC ${sources})
target_include_directories(trainwright_models PUBLIC ${PROJECT_SOURCE_DIR})

# yaml-cpp 0.8 moved its target into a namespace.
target_link_libraries(trainwright_models
    PUBLIC Qt6::Core tl::expected
    PRIVATE nlohmann_json::nlohmann_json
        $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp>)
target_precompile_headers(trainwright_models PRIVATE
    <QDate> <QHash> <QMap> <QRegularExpression> <QStringList> <functional> <optional> <tl/expected.hpp>)

file(GLOB_RECURSE data CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*.json ${PROJECT_SOURCE_DIR}/resources/*.yaml)
qt_add_resources(trainwright_models catalog
    BASE ${PROJECT_SOURCE_DIR}/resources
    PREFIX /
    OPTIONS --no-compress
    FILES ${data})

# Loaded on first use; see cloud/Heavy.h.
file(GLOB heavy_sources CONFIGURE_DEPENDS heavy/*.cpp)
add_library(trainwright-heavy MODULE ${heavy_sources})
target_link_libraries(trainwright-heavy PRIVATE trainwright_models Qt6::Network OpenSSL::Crypto LibArchive::LibArchive)
set_target_properties(trainwright-heavy PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/trainwright)
install(TARGETS trainwright-heavy LIBRARY DESTINATION lib/trainwright)

# Apart, because it needs Qt Gui and the command line must not load that.
file(GLOB image_sources CONFIGURE_DEPENDS images/*.cpp)
add_library(trainwright_images STATIC ${image_sources})
target_link_libraries(trainwright_images PUBLIC trainwright_models Qt6::Gui)
