#pragma once

#include "models/job/Job.h"

#include <QRandomGenerator>

namespace tw::test {

/// Texts that break careless quoting in YAML, JSON, shells and Python.
QStringList awkwardTexts();

/// Makes jobs for Google's two services as a user would: by a random walk of the wizard's edits. The same seed gives
/// the same jobs.
class JobGenerator {
public:
    explicit JobGenerator(quint32 seed) : m_random(seed) {}

    /// Usually with errors.
    Job anyJob();
    /// With no error.
    Job validJob();
    Role anyRole(const Job& job);

private:
    template <typename T>
    T pick(const QList<T>& items)
    {
        return items.at(m_random.bounded(int(items.size())));
    }
    void editWorkload(Job& job);
    void editCluster(Job& job);
    void editCode(Job& job);
    void editSettings(Job& job);

    QRandomGenerator m_random;
};

} // namespace tw::test
