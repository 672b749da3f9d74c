#include "models/workflow/Team.h"

#include "models/formats/Source.h"
#include "models/formats/TreeBuilder.h"
#include "models/formats/TreeTaker.h"
#include "models/job/Placeholders.h"
#include "models/services/Move.h"
#include "models/workflow/Files.h"
#include "models/workflow/Open.h"

#include <QDir>
#include <QFileInfo>
#include <QFileInfoList>
#include <QRegularExpression>

namespace tw {
namespace {

constexpr qsizetype mostPresets = 60;
constexpr qsizetype mostFilesTried = 1000;
constexpr qint64 largestPresetBytes = 200'000;

void collectCandidates(const QDir& folder, int levels, QFileInfoList& files)
{
    files += folder.entryInfoList({"*.yaml", "*.yml", "*.json"}, QDir::Files | QDir::NoSymLinks, QDir::Name);
    for (const QFileInfo& inner :
         levels > 0 ? folder.entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot | QDir::NoSymLinks, QDir::Name)
                    : QFileInfoList()) {
        if (files.size() < mostFilesTried)
            collectCandidates(inner.filePath(), levels - 1, files);
    }
}

void addMissingLabels(Job& job, const QList<NamedValue>& labels)
{
    for (const NamedValue& label : labels) {
        if (!mappingTree(job.run.labels).has(label.name))
            job.run.labels.append(label);
    }
}

} // namespace

void TeamDefaults::applyTo(Job& job) const
{
    if (!project.isEmpty())
        job.run.project = project;
    if (!region.isEmpty())
        job.run.region = region;
    addMissingLabels(job, labels);
}

Result<TeamDefaults> readTeamDefaults(const QString& folder)
{
    const QString path = QDir(folder).filePath(teamDefaultsFile);
    if (folder.isEmpty() || !QFileInfo(path).isFile())
        return TeamDefaults();
    try {
        const Result<Parsed> parsed = readFile(path).and_then(readSource);
        if (!parsed)
            throw Failure(parsed.error());
        TreeTaker in(withCamelCaseKeys(parsed->tree), teamDefaultsFile);
        TeamDefaults defaults{in.text("project"), in.text("region"), in.mapping("labels")};
        if (const Tree amount = in.tree("askTwiceAbove"); matchesWhole(R"(\d{1,9}(\.\d+)?)", amount.text()))
            defaults.askTwiceAbove = amount.text().toDouble();
        else if (!amount.isNull())
            throw Failure{tr("“askTwiceAbove” is a number of US dollars, such as 50."), amount.line};
        in.expectEnd();
        return defaults;
    } catch (const Failure& refusal) {
        return failure(describeFailure(path, refusal));
    }
}

TeamPresets readPresets(const QString& folder, const Workbench& workbench, const Cancellation& cancelled)
{
    TeamPresets team;
    if (!QFileInfo(folder).isDir())
        return {{}, {tr("There is no folder %1.").arg(folder)}};
    if (const auto defaults = readTeamDefaults(folder); !defaults)
        team.problems.append(defaults.error().message);
    QFileInfoList files;
    collectCandidates(folder, 2, files);
    for (const QFileInfo& file : files.mid(0, mostFilesTried)) {
        if (cancelled || file.size() > largestPresetBytes)
            continue;
        const QByteArray bytes = readFile(file.filePath()).value_or(QByteArray());
        const QString path = QDir(folder).relativeFilePath(file.filePath());
        const Result<Opened> opened = openJob(bytes, workbench, file.path());
        // A checkout has other YAML too, of which nothing needs to be said.
        if (opened && !workbench.service(opened->job).cluster(opened->job).isEmpty())
            team.presets.append({path, opened->job});
        else if (!opened
                 && QString(bytes).contains(
                     QRegularExpression("(?m)^\\W*(trainwright|trainingInput|workerPoolSpecs|jobSpec)\\b")))
            team.problems.append(describeFailure(path, opened.error()));
    }
    if (team.presets.size() > mostPresets)
        team.problems.append(tr("Only the first %1 jobs are shown.").arg(mostPresets));
    team.presets = team.presets.mid(0, mostPresets);
    return team;
}

void applyPreset(Job& job, const Job& preset, const Workbench& workbench)
{
    const Service& service = workbench.service(preset);
    const Job own = moveJob(job, workbench.service(job), service).job;
    job = preset;
    job.run.name = own.run.name;
    for (const FieldId id : {FieldId::Project, FieldId::Region, FieldId::OutputFolder, FieldId::TimeLimit}) {
        if ((textOf(job, id).isEmpty() || !placeholderIn(textOf(job, id), id).isEmpty()) && !textOf(own, id).isEmpty())
            setText(job, id, textOf(own, id));
    }
    addMissingLabels(job, own.run.labels);
    if (job.wizard.framework == Framework::Unset)
        job.wizard.framework = own.wizard.framework;
    const bool isProject = job.code.kind == CodeKind::Project;
    if (isProject && job.wizard.localProject.folder.isEmpty() && own.wizard.localCode.isEmpty()) {
        job.wizard.localProject = own.wizard.localProject;
    } else if ((job.code == Code() && job.wizard.localCode.isEmpty())
               || (isProject && job.wizard.localProject.folder.isEmpty())) {
        job.code = own.code;
        job.wizard.localCode = own.wizard.localCode;
        job.wizard.localProject = own.wizard.localProject;
    } else if (job.code.kind == CodeKind::Python && job.code.packages.isEmpty() && job.wizard.localCode.isEmpty()
               && own.code.kind == CodeKind::Project && !own.wizard.localProject.folder.isEmpty()) {
        job.code = {.kind = CodeKind::Project, .image = own.code.image, .args = job.code.args, .env = job.code.env};
        job.wizard.localProject = own.wizard.localProject;
    } else if (job.code.kind == CodeKind::Python && job.code.packages.isEmpty() && !own.wizard.localCode.isEmpty()) {
        job.wizard.localCode = own.wizard.localCode;
        job.code.module = own.code.module;
    }
}

} // namespace tw
