#include "models/base/Regex.h"

#include <QHash>
#include <QRegularExpression>

namespace tw {

bool matchesWhole(const char* pattern, const QString& text)
{
    thread_local QHash<QByteArray, QRegularExpression> compiled;
    auto found = compiled.find(QByteArray::fromRawData(pattern, qsizetype(qstrlen(pattern))));
    if (found == compiled.end())
        found = compiled.insert(pattern, QRegularExpression(QRegularExpression::anchoredPattern(QString(pattern))));
    return found->match(text).hasMatch();
}

} // namespace tw
