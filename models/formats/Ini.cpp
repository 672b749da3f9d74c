#include "models/formats/Ini.h"

#include <QRegularExpression>
#include <QStringList>

namespace tw {

std::optional<QString> iniValue(const QString& text, const QString& section, const QString& key)
{
    static const QRegularExpression separator("[=:]");
    bool inSection = false;
    for (const QString& raw : text.split(u'\n')) {
        const QString line = raw.trimmed();
        const qsizetype split = line.indexOf(separator);
        if (line.startsWith(u'['))
            inSection = line == u'[' + section + u']';
        else if (inSection && split > 0 && line.first(split).trimmed() == key)
            return line.sliced(split + 1).trimmed();
    }
    return std::nullopt;
}

} // namespace tw
