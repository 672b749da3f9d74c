#pragma once

#include "models/services/Service.h"

#include <QRandomGenerator>

namespace tw::test {

/// Texts that break careless quoting in YAML, JSON, shells and Python.
QStringList awkwardTexts();

/// Makes jobs as a user would: by a random walk of the wizard's edits. The same seed gives
/// the same jobs.
class JobGenerator {
public:
    enum class Services { All, Google };

    explicit JobGenerator(quint32 seed, Services services = Services::All);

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

    void editTuning(Job& job);

    QRandomGenerator m_random;
    QList<const Service*> m_services;
};

} // namespace tw::test
