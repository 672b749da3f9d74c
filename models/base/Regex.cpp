#include "models/base/Regex.h"

#include <QHash>
#include <QRegularExpression>
#include <QThreadStorage>

namespace tw {

bool matchesWhole(const char* pattern, const QString& text)
{
#ifdef __MINGW32__
    // MinGW runs the destructor of a thread_local after freeing it.
    static QThreadStorage<QHash<QByteArray, QRegularExpression>> byThread;
    auto& compiled = byThread.localData();
#else
    thread_local QHash<QByteArray, QRegularExpression> compiled;
#endif
    auto found = compiled.find(QByteArray::fromRawData(pattern, qsizetype(qstrlen(pattern))));
    if (found == compiled.end())
        found = compiled.insert(pattern, QRegularExpression(QRegularExpression::anchoredPattern(QString(pattern))));
    return found->match(text).hasMatch();
}

} // namespace tw
