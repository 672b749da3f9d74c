#include "models/presets/Examples.h"

#include "models/base/Text.h"
#include "models/code/FileKinds.h"
#include "models/code/ProjectEdits.h"
#include "models/formats/TextFile.h"
#include "models/formats/Yaml.h"
#include "models/presets/Team.h"
#include "models/store/JobFile.h"
#include "models/store/SafeWriting.h"

#include <QDir>
#include <QFileInfo>

namespace tw {

QList<Example> examples()
{
    QList<Example> all;
    for (const QFileInfo& file : QDir(":/examples").entryInfoList(QDir::Files, QDir::Name)) {
        Job job = readJobFile(readYaml(readText(file.filePath())).value().tree).value();
        job.wizard.notes = translateResource(job.wizard.notes);
        all.append({file.baseName().section(u'-', 1), job.wizard.notes.section(u'\n', 0, 0),
                    job.wizard.notes.section(u'\n', 1, 1), job});
    }
    return all;
}

Result<void> copyExampleFiles(const QString& id, const QDir& copy)
{
    const QDir original(":/examples/" + id);
    copy.mkpath(".");
    for (const QString& name : original.entryList(QDir::Files)) {
        if (copy.exists(name))
            continue;
        if (const Result<void> saved = saveFile(copy.filePath(name), readText(original.filePath(name))); !saved)
            return failure(describeFailure(copy.filePath(name), saved.error()));
    }
    return {};
}

Result<void> applyExample(Job& job, const Example& example, const ServiceRegistry& registry, const QString& dataFolder)
{
    const QDir copy(dataFolder + "/examples/" + example.id);
    if (dataFolder.isEmpty())
        return failure(tr("The example’s script can’t be saved, because no folder is available."));
    makePrivateFolder(dataFolder);
    if (Result<void> copied = copyExampleFiles(example.id, copy); !copied)
        return copied;

    applyPreset(job, example.job, registry);
    job.wizard.notes = example.job.wizard.notes.section(u'\n', 2).trimmed();
    job.wizard.localProject = {.folder = copy.path(),
                               .entry = QDir(":/examples/" + example.id).entryList({"*.py"}).value(0)};
    registry.code().read(job);
    const Service& service = registry.service(job);
    job.code.image =
        defaultImageFor({job, registry.code().factsOf(job).value(0)}, service.catalog(), service.capabilities());
    return {};
}

} // namespace tw
