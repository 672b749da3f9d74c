#pragma once

#include "models/job/Tree.h"

namespace tw {

/// What a tuning job searches, in no service's spelling. Paths are within the rest of the job's tuning.
struct Study {
    struct Parameter {
        enum class Kind { Unknown, Double, Integer, Categorical, Discrete };

        QString path;
        QString name;
        Kind kind = Kind::Unknown;
        Tree least;
        Tree most;
        Tree values;
        QString scale;
    };

    QString parametersPath;
    QList<Parameter> parameters;
    QString metricPath; ///< Empty where the service has a default.
    QString metric;
    QString goal;
    QString algorithmPath;
    QString algorithm;
    QString failedTrialsPath;
    Tree failedTrials;

    bool needsTrialCounts = false;
    QStringList otherFields; ///< Those that none of the above stands for.
};

} // namespace tw
