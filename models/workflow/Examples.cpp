#include "models/workflow/Examples.h"

#include "models/job/Text.h"
#include "models/planning/Software.h"
#include "models/workflow/Files.h"
#include "models/workflow/Open.h"
#include "models/workflow/Team.h"

#include <QDir>
#include <QFileInfo>

namespace tw {

QList<Example> examples(const Workbench& workbench)
{
    QList<Example> all;
    for (const QFileInfo& file : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
        Job job = openJob(readFile(file.filePath()).value(), workbench).value().job;
        job.wizard.notes = tr(qUtf8Printable(job.wizard.notes));
        all.append({file.baseName().section(u'-', 1), job.wizard.notes.section(u'\n', 0, 0),
                    job.wizard.notes.section(u'\n', 1, 1), job});
    }
    return all;
}

void applyExample(Job& job, const Example& example, const Workbench& workbench)
{
    applyPreset(job, example.job, workbench);
    job.wizard.notes = example.job.wizard.notes.section(u'\n', 2).trimmed();
    preselectSoftware(job, workbench.service(job).catalog(), workbench.service(job).offer());
}

} // namespace tw
