# Defines tree_sitter_python: an installed grammar, or else one compiled from its makers' npm package.
find_library(PYTHON_GRAMMAR_LIBRARY tree-sitter-python)
if(PYTHON_GRAMMAR_LIBRARY)
    add_library(tree_sitter_python INTERFACE)
    target_link_libraries(tree_sitter_python INTERFACE ${PYTHON_GRAMMAR_LIBRARY})
    return()
endif()

set(version 0.23.6)
set(sha256 aab5b860d93dbf84b37fed532f7dacc0468ede5387d0c74911d68f964287662a)
set(folder ${PROJECT_BINARY_DIR}/tree-sitter-python-${version})
set(PYTHON_GRAMMAR_ARCHIVE ${folder}.tgz CACHE FILEPATH "The npm package tree-sitter-python; fetched if it is not there")

if(NOT EXISTS ${folder}/package/src/scanner.c)
    if(NOT EXISTS ${PYTHON_GRAMMAR_ARCHIVE})
        find_program(NPM NAMES npm.cmd npm REQUIRED)
        execute_process(COMMAND ${NPM} pack --silent --ignore-scripts tree-sitter-python@${version}
            WORKING_DIRECTORY ${PROJECT_BINARY_DIR} OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
    endif()
    file(SHA256 ${PYTHON_GRAMMAR_ARCHIVE} actual)
    if(NOT actual STREQUAL sha256)
        message(FATAL_ERROR "${PYTHON_GRAMMAR_ARCHIVE} has the SHA-256 ${actual}, not ${sha256}. Delete it and try again.")
    endif()
    file(ARCHIVE_EXTRACT INPUT ${PYTHON_GRAMMAR_ARCHIVE} DESTINATION ${folder} PATTERNS package/src)
endif()

add_library(tree_sitter_python STATIC ${folder}/package/src/parser.c ${folder}/package/src/scanner.c)
target_include_directories(tree_sitter_python PRIVATE ${folder}/package/src)
# Generated code: its warnings are not ours to mend, and it is slow unless optimised.
set_target_properties(tree_sitter_python PROPERTIES UNITY_BUILD OFF COMPILE_WARNING_AS_ERROR OFF COMPILE_OPTIONS "-w;-O2")
