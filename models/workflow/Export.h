#pragma once

#include "models/workflow/Workbench.h"

namespace tw {

enum class ExportKind { Yaml, Command, Python, Json, JobFile };

struct Export {
    QString text;              ///< Empty where gcloud can't send the job.
    QString refusal;           ///< Why gcloud can't, and what can.
    QStringList notes;         ///< What to know before using it.
    QHash<QString, int> lines; ///< For YAML: the line of each path in the request's body.
};

/// The one request that every export, and Submit, is made from.
Request requestOf(const Job& job, const QList<CodeFacts>& code, const Workbench& workbench);
/// With the latest facts about the job's code.
Request requestOf(const Job& job, const Workbench& workbench);

/// `fileName` is what the YAML's own header calls it.
/// It packs nothing: an archive whose hash the workbench does not know yet is called HASH.
Export exportJob(const Job& whole, ExportKind kind, const Workbench& workbench,
                 const QString& fileName = "config.yaml");

} // namespace tw
