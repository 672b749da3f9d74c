#pragma once

#include "models/job/Job.h"

#include <QStringList>

namespace tw {

/// One thing that is not the same on another service.
struct Change {
    enum class Kind {
        Equal,   ///< Another way to say the same.
        Unequal, ///< The nearest that there is, which may behave differently.
        Open,    ///< The user has to choose.
        Parked,  ///< It has no counterpart.
    };

    Kind kind = Kind::Equal;
    QString what;
    QString before;
    QString after;
    QString reason;

    /// "the same", "not the same".
    QString verdict() const;
    /// All of it in one line.
    QString describe() const;
};

struct Moved {
    Job job;
    QList<Change> changes;
};

} // namespace tw
