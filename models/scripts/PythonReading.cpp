#include "models/scripts/PythonReading.h"

namespace tw {

Tree withoutObjectMarks(Tree tree)
{
    for (const char* mark : {"__class__", "__id__", "__args__"}) {
        if (tree.has(mark))
            tree.take(mark);
    }
    for (qsizetype i = 0; i < tree.size(); ++i) {
        if (tree.items()[size_t(i)].size() > 0)
            tree.item(i) = withoutObjectMarks(tree.items()[size_t(i)]);
    }
    return tree;
}

} // namespace tw
