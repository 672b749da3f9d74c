#pragma once

#include "models/net/Http.h"
#include "models/services/google/GcloudSettings.h"

#include <QStandardPaths>

namespace tw {

/// What belongs to the user and not to a job. The default one knows nothing, and has nowhere to keep anything.
struct Environment {
    GcloudSettings gcloud;
    QString dataFolder; ///< For history and drafts.
    RetryPolicy retryPolicy;

    /// The fake cloud sets this for the program that it starts: the folder that holds its buckets.
    QString demoBuckets() const { return gcloud.environment().value("TRAINWRIGHT_DEMO"); }

    static Environment ofUser()
    {
        return {GcloudSettings(QProcessEnvironment::systemEnvironment()),
                QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/trainwright"};
    }
};

} // namespace tw
