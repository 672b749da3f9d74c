#include "models/scripts/Wrappers.h"

namespace tw {

std::optional<Notebook> notebookIn(const Tree& tree)
{
    if (!tree["cells"].isList() || !tree.has("nbformat"))
        return std::nullopt;
    Notebook notebook;
    int line = 1;
    int number = 0;
    for (const Tree& cell : tree["cells"].items()) {
        ++number;
        if (cell["cell_type"].text() != "code")
            continue;
        const QString text = QString(cell["source"].text() + cell["source"].strings().join(QString())).remove(u'\r');
        notebook.cells.append({text, line});
        notebook.cellsByLine.insert(line, number);
        line += int(text.count(u'\n')) + 1;
    }
    return notebook;
}

} // namespace tw
