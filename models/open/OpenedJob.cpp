#include "models/open/OpenedJob.h"

#include "models/store/JobFile.h"

namespace tw {

int OpenedJob::lineOf(const Finding& finding, const ServiceRegistry& registry) const
{
    if (finding.line > 0)
        return finding.line;
    const auto lineAt = [&](const Field& field) {
        const TreePath path =
            origin == Origin::JobFile ? jobFilePathOf(job, field) : registry.service(job).pathOf(job, field);
        return path.isEmpty() ? 0 : source.at(path).line;
    };
    // Where a pool lacks the field, the nearest of its other fields stands for it.
    QList<Field> places{finding.field};
    for (const FieldId id : {FieldId::Accelerator, FieldId::Machine, FieldId::Count}) {
        if (finding.field.role && (id != FieldId::Accelerator || finding.field.id == FieldId::AcceleratorCount))
            places.append({id, finding.field.role});
    }
    for (const Field& place : std::as_const(places)) {
        if (const int line = lineAt(place); line > 0)
            return line;
    }
    return 0;
}

} // namespace tw
