#include "ui/document/Document.h"

#include "models/code/ProjectEdits.h"
#include "models/edit/Edits.h"
#include "models/presets/NewJob.h"
#include "models/run/Readiness.h"
#include "models/run/Refusal.h"

#include <QDateTime>
#include <QSettings>
#include <QUndoCommand>

namespace tw {

class Document::Revision : public QUndoCommand {
public:
    Revision(Document& document, const QString& title, Job after, QString typedIn)
        : QUndoCommand(QString(title).replace(u'&', "&&")), m_document(document), m_before(document.job()),
          m_after(std::move(after)), m_typedIn(std::move(typedIn))
    {
    }

    /// An automatic edit, merged into the previous undo step.
    Revision(Document& document, Job after) : Revision(document, tr("Follow the code"), std::move(after), {})
    {
        m_isFollowUp = true;
    }

    void undo() override
    {
        m_document.m_beforeNewCode.reset();
        m_document.setJob(m_before);
    }
    void redo() override { m_document.setJob(m_after); }
    int id() const override { return 1; }
    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* next = static_cast<const Revision*>(other);
        if (!next->m_isFollowUp && (m_typedIn.isEmpty() || next->m_typedIn != m_typedIn))
            return false;
        m_after = next->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Job m_before;
    Job m_after;
    QString m_typedIn;
    bool m_isFollowUp = false;
};

Document::Document(const ServiceRegistry& registry, Environment environment, QSettings& settings)
    : m_registry(registry), m_environment(std::move(environment)), m_settings(settings),
      m_preferences(Preferences::load(settings)), m_codeReader(registry.code())
{
    connect(&m_codeReader, &CodeReader::factsChanged, this, &Document::takeCodeFacts);
    startNewJob();
}

Job Document::freshJob() const
{
    const Place place = m_environment.account(*m_registry.services().first()).defaultPlace();
    return newJobWithDefaults(m_registry, QDateTime::currentDateTime(), place, m_preferences);
}

void Document::rememberPlace()
{
    if (!blockersAmong(m_findings).isEmpty())
        return;
    m_preferences.rememberPlaceOf(m_job);
    m_preferences.savePlaces(m_settings);
}

void Document::setPreferences(const Preferences& preferences)
{
    m_preferences = preferences;
    m_preferences.save(m_settings);
    emit preferencesChanged();
}

void Document::setJob(const Job& job)
{
    m_job = job;
    m_findings = unansweredRefusal(m_refusal, m_refusedJob, m_job) + m_registry.check(m_job);
    m_codeReader.follow(m_job);
    m_cost = service().cost(m_job);
    emit changed();
}

/// Once new code has been read, chooses its framework and image. Choosing an entry changes the code source, so that
/// is done once more after the next reading.
void Document::takeCodeFacts()
{
    Job job = m_job;
    if (const std::optional<Job> before = std::exchange(m_beforeNewCode, std::nullopt)) {
        job = m_registry.followingCode(*before, job);
        LocalProject& project = job.wizard.localProject;
        const QString entry = codeFacts().entries.best();
        if (project.entry.isEmpty() && !entry.isEmpty() && project.folder != before->wizard.localProject.folder) {
            m_beforeNewCode = job;
            project.entry = entry;
        }
    }
    if (job != m_job && m_undoStack.count() > 0)
        m_undoStack.push(new Revision(*this, job));
    else
        setJob(job);
}

void Document::edit(const QString& title, const Edit& edit, const QString& typedIn)
{
    const Job before = m_job;
    Job after = m_registry.edited(before, edit);
    if (after == before) {
        emit changed(); // The control may show a choice that the job did not take.
        return;
    }
    if (!m_beforeNewCode && codeSources(after) != codeSources(before) && !codeSources(after).isEmpty())
        m_beforeNewCode = before;
    m_undoStack.push(new Revision(*this, title, std::move(after), typedIn));
}

void Document::startJobFor(const LocalProject& project)
{
    Job fresh = freshJob();
    for (const Service* candidate : m_registry.services()) {
        if (candidate->capabilities().runsProjects && !m_registry.service(fresh).capabilities().runsProjects)
            fresh = m_registry.moved(fresh, *candidate).job;
    }
    replace(fresh);
    edit(tr("Choose the code"),
         [&](Job& job) { chooseProject(job, project, {}, catalog(), service().capabilities()); });
}

void Document::applyFix(const Fix& fix)
{
    const Job before = m_job;
    edit(fix.title, fix.edit);
    if (fix.kind == Fix::Kind::MoveToSuccessor)
        announceMove(before);
}

void Document::announceMove(const Job& before)
{
    const Moved move = m_registry.moved(before, service());
    if (move.changes.isEmpty())
        return;
    if (m_registry.service(before).capabilities().successor == m_job.service
        && !before.wizard.parkedServices.contains(m_job.service)) {
        emit moved(before, move.changes);
        return;
    }
    QStringList lines;
    for (const Change& change : move.changes)
        lines.append(change.describe());
    emit noticed(tr("Now on %1").arg(service().capabilities().name), lines);
}

void Document::moveTo(const Service& service)
{
    const Job before = m_job;
    edit(tr("Move to %1").arg(service.capabilities().name),
         [&](Job& job) { job = m_registry.moved(job, service).job; });
    announceMove(before);
}

void Document::customizeTier()
{
    QStringList differences;
    edit(tr("Customize the tier"), [&](Job& job) { differences = customize(job, m_registry); });
    emit fieldRequested({FieldId::Machine, Role::Master});
    if (!differences.isEmpty())
        emit noticed(tr("How the custom cluster differs from the tier"), differences);
}

void Document::replace(const Job& job)
{
    m_undoStack.clear();
    m_refusal.clear();
    m_beforeNewCode.reset();
    if (!codeSources(job).isEmpty()) {
        m_beforeNewCode = job;
        m_codeReader.readAgain(job, CodeReader::Hashing::IfSmall);
    }
    setJob(job);
}

Export Document::exported(ExportKind kind, const QString& fileName) const
{
    return exportJob(m_job, kind, m_registry, fileName);
}

void Document::setRefusal(const QList<Finding>& findings)
{
    m_refusal = findings;
    m_refusedJob = m_job;
    setJob(m_refusedJob);
    if (!findings.isEmpty())
        emit fieldRequested(findings.first().field);
}

} // namespace tw
