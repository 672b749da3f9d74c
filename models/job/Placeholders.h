#pragma once

#include "models/job/Field.h"

#include <QHash>
#include <QSet>

namespace tw {

/// The part of a setting that still has to be replaced, such as `$BUCKET` or `<project>`; empty if none.
QString placeholderIn(const QString& text, FieldId field);

/// Whether the service, the image or torchrun gives this environment variable a value.
bool isSetByService(const QString& variable);

/// Finds a job's placeholders. A variable that the container's own shell or the service will expand is none.
class Placeholders {
public:
    /// The job must outlive this.
    explicit Placeholders(const Job& job) : m_job(job) {}

    /// In the order in which they stand.
    QStringList at(const Field& field) const;

private:
    struct ContainerShell {
        bool runs = false;
        QSet<QString> variables;
    };

    const ContainerShell& shellFor(const Field& field) const;

    const Job& m_job;
    mutable QHash<const Code*, ContainerShell> m_shells;
};

} // namespace tw
