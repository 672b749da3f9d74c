#include "models/base/Regex.h"

#include <QHash>
#include <QRegularExpression>
#include <QThreadStorage>

namespace tw {

bool matchesWhole(const char* pattern, const QString& text)
{
    static QThreadStorage<QHash<QByteArray, QRegularExpression>> byThread;
    auto& compiled = byThread.localData();
    auto found = compiled.find(QByteArray::fromRawData(pattern, qsizetype(qstrlen(pattern))));
    if (found == compiled.end())
        found = compiled.insert(pattern, QRegularExpression(QRegularExpression::anchoredPattern(QString(pattern))));
    return found->match(text).hasMatch();
}

} // namespace tw
