#pragma once

#include "models/rules/Rule.h"

#include <QRegularExpression>

namespace tw::tione {

DECLARE_TR_FOR_NAMESPACE(tw::tione)

/// What the files of this folder share. A job's project is its site; its code's extras hold the start commands, the
/// code's place and the mounts, in the forms' spelling.

inline const QString tioneId = QStringLiteral("tione");
inline const QString prepaid = QStringLiteral("PREPAID");
inline const QString payAsYouGo = QStringLiteral("POSTPAID_BY_HOUR");
inline const QString international = QStringLiteral("international");
inline const QString createAction = QStringLiteral("CreateTrainingTask");
inline const QString apiVersion = QStringLiteral("2021-11-11");
inline const QStringList commandKeys{"StartCmd", "PsStartCmd", "WorkerStartCmd"};

inline bool isPayAsYouGo(const Spec& job)
{
    return job.run.capacity == payAsYouGo;
}

inline Field codeField(const QString& key)
{
    return Field::within(FieldId::CodeExtra, key);
}

/// Matches the end of a remark that holds a submission's id, which is group 1.
const QRegularExpression& submissionMark();

QString hostOf(const QString& site);

/// `cos://BUCKET/PATH`, with `@REGION` after the bucket where that is not the job's. Null if it is not of this form.
Tree cosTree(const QString& address, const QString& region);
/// A mount's source is such an address, or `cfs://ID/PATH`.
Tree mountTree(const NamedValue& mount, const QString& region);
QList<NamedValue> mountsOf(const Spec& job);

Rules clusterRules();
Rules settingRules();

} // namespace tw::tione
