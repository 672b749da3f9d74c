#pragma once

#include "models/job/Tree.h"
#include "models/scripts/Script.h"

/// Files that hold scripts.
namespace tw {

/// A notebook's code cells, with their lines numbered straight through.
struct Notebook {
    QList<ScriptPart> cells;
    QMap<int, int> cellsByLine; ///< By its first line, each one's number among all the cells, from 1.
};

/// Nothing if the tree is not a notebook.
std::optional<Notebook> notebookIn(const Tree& tree);

/// The steps of a GitHub or GitLab workflow or a Cloud Build file, each with its variables.
QList<ScriptPart> pipelineSteps(const Tree& tree);

bool looksLikeMakefile(const QString& text);
/// The recipes as one shell script with the same lines, and with make's variables put in.
ScriptPart makefileScript(const QString& text, const NeighbourReader& readNeighbour);

} // namespace tw
