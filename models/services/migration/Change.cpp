#include "models/services/migration/Change.h"

#include "models/job/Text.h"

namespace tw {

QString Change::verdict() const
{
    return QStringList{tr("equivalent"), tr("not the same"), tr("to choose"), tr("no counterpart")}.at(int(kind));
}

QString Change::describe() const
{
    const QString shift = after.isEmpty()    ? before
                          : before.isEmpty() ? after
                                             : tr("%1 in place of %2").arg(after, before);
    return tr("%1 (%2): %3. %4").arg(what, verdict(), shift, reason).trimmed();
}

} // namespace tw
