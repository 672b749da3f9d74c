#pragma once

#include "models/net/PreflightCheck.h"
#include "models/services/google/GoogleApi.h"
#include "models/services/registry/ServiceRegistry.h"

#include <QThreadPool>

namespace tw {

/// Runs a job's checks side by side. It starts when made, and is cancelled when destroyed.
class Preflight {
public:
    struct Row {
        QString id;
        QString title;
        std::optional<CheckResult> result; ///< Unset while it runs.
    };

    Preflight(const Job& job, const ServiceRegistry& registry, const GcloudSettings& settings,
              RetryPolicy retryPolicy = {});
    ~Preflight();
    Q_DISABLE_COPY_MOVE(Preflight)

    QList<Row> rows() const;
    bool isFinished() const;
    void wait() { m_threads.waitForDone(); }
    void cancel() { m_api.cancel(); }

private:
    void run(const QList<PreflightCheck>& checks);

    GoogleApi m_api;
    mutable QMutex m_mutex;
    QList<Row> m_rows;
    QThreadPool m_threads;
};

} // namespace tw
