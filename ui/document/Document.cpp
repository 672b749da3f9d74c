#include "ui/document/Document.h"

#include "models/code/ProjectEdits.h"
#include "models/edit/Edits.h"
#include "models/edit/QuotaAdvice.h"
#include "models/edit/Suggestions.h"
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
        emit m_document.edited();
        m_document.setJob(m_before);
    }
    void redo() override
    {
        if (!m_isFollowUp)
            emit m_document.edited();
        m_document.setJob(m_after);
    }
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
      m_preferences(Preferences::load(settings)), m_accountState(m_environment), m_checks(registry, m_environment),
      m_dataReader(registry.code(), m_environment), m_codeReader(registry.code())
{
    connect(&m_codeReader, &CodeReader::factsChanged, this, &Document::takeCodeFacts);
    connect(&m_dataReader, &DataReader::factsChanged, this, [this] { setJob(m_job); });
    connect(&m_accountState, &AccountState::changed, this, &Document::takeAccountFacts);
    connect(&m_accountState, &AccountState::accountChanged, &m_checks, &JobChecks::forgetChecks);
    connect(&m_checks, &JobChecks::changed, this, &Document::markChanged);
    startNewJob();
}

Job Document::freshJob() const
{
    const Place place = m_environment.account(*m_registry.services().first()).defaultPlace();
    return newJobWithDefaults(m_registry, QDateTime::currentDateTime(), place, m_preferences);
}

void Document::rememberPlace()
{
    if (!blockersAmong(findings()).isEmpty())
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
    m_codeReader.follow(m_job);
    m_dataReader.follow(m_job);
    m_accountState.follow(service(), m_job);
    markChanged();
}

void Document::markChanged()
{
    m_isAssessed = false;
    emit changed();
}

const Document::Assessment& Document::assessment() const
{
    if (m_isAssessed)
        return m_assessment;
    Evidence evidence = m_checks.evidenceFor(m_job);
    evidence.findings = unansweredRefusal(m_refusal, m_refusedJob, m_job)
                        + withRealQuota(m_registry.check(m_job), m_job, m_registry, quota());
    evidence.isSignedIn = m_accountState.signIn().isSignedIn;
    evidence.isReadingCode =
        service().capabilities().has(FieldId::LocalCode) && !codeSources(m_job).isEmpty() && !codeFacts().isKnown;
    m_assessment = {.cost = service().cost(m_job),
                    .evidence = evidence,
                    .failedChecks = failedChecksAtFields(evidence.checks.value_or(evidence.earlierFailures), m_job),
                    .verdict = verdictOn(m_job, service(), evidence)};
    m_isAssessed = true;
    return m_assessment;
}

Job Document::withSuggestedTier(const Job& job)
{
    if (m_suggestedPools != job.pools || (job.code.kind != CodeKind::Project && !buildsDockerfile(job)))
        return job;
    const QString tier = suggestedTier(job, m_registry.code().factsOf(job).value(0), m_registry, quota());
    Job suggested = m_registry.edited(job, [&](Job& edited) { chooseTier(edited, tier, m_registry); });
    m_suggestedPools = suggested.pools;
    return suggested;
}

/// Makes an automatic change a part of the user's last edit.
void Document::follow(const Job& job)
{
    if (job != m_job && m_undoStack.count() > 0)
        m_undoStack.push(new Revision(*this, job));
    else
        setJob(job);
}

void Document::takeAccountFacts()
{
    const bool isShort = !fitsRealQuota(m_job, service(), quota()).value_or(true);
    const Job suggested = isShort ? withSuggestedTier(m_job) : m_job;
    const QString reason = suggested == m_job ? QString() : describeQuotaShortage(m_job, service(), quota());
    follow(suggested);
    if (!reason.isEmpty())
        notify(tr("The machine was changed to fit your quota"), {reason});
}

/// Once new code has been read, chooses its framework, image, name and tier. Choosing an entry changes the code source,
/// so that is done once more after the next reading.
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
        } else if (m_undoStack.count() > 0) {
            nameAfterCode(job, service());
            job = withSuggestedTier(job);
        }
    }
    follow(job);
}

void Document::edit(const QString& title, const Edit& edit, const QString& typedIn)
{
    const Job before = m_job;
    Job after = m_registry.edited(before, edit);
    if (after == before) {
        emit changed(); // The control may show a choice that the job did not take.
        return;
    }
    if (after.pools != before.pools)
        m_suggestedPools.reset();
    if (!m_beforeNewCode && codeSources(after) != codeSources(before) && !codeSources(after).isEmpty())
        m_beforeNewCode = before;
    m_undoStack.push(new Revision(*this, title, std::move(after), typedIn));
}

void Document::startFreshJobForCode()
{
    Job fresh = freshJob();
    for (const Service* candidate : m_registry.services()) {
        if (candidate->capabilities().runsProjects && !m_registry.service(fresh).capabilities().runsProjects)
            fresh = m_registry.moved(fresh, *candidate).job;
    }
    replace(fresh);
    m_suggestedPools = fresh.pools;
}

void Document::startJobFor(const ImageBuild& dockerfile)
{
    startFreshJobForCode();
    edit(tr("Choose a Dockerfile"),
         [&](Job& job) { chooseDockerfile(job, dockerfile, catalog(), service().capabilities()); });
}

void Document::startJobFor(const LocalProject& project)
{
    startFreshJobForCode();
    edit(tr("Choose the code"),
         [&](Job& job) { chooseProject(job, project, {}, catalog(), service().capabilities()); });
}

void Document::startNewJob()
{
    replace(freshJob());
    m_suggestedPools = m_job.pools;
}

void Document::lookAgain()
{
    if (!m_codeReader.isBusy())
        m_codeReader.readAgain(m_job, CodeReader::Hashing::IfSmall);
    if (!m_dataReader.isBusy())
        m_dataReader.readAgain();
    m_accountState.refresh();
}

void Document::chooseCloudProject(const QString& project)
{
    const QList<Resource>& buckets = m_accountState.buckets();
    const QString bucket = m_job.run.outputFolder.section(u'/', 0, 2);
    const bool isInOldProject = project != m_job.run.project
                                && std::any_of(buckets.begin(), buckets.end(),
                                               [&bucket](const Resource& other) { return other.value == bucket; });
    edit(tr("Change the project"), [&](Job& job) {
        job.run.project = project;
        if (isInOldProject)
            job.run.outputFolder.clear();
    });
}

void Document::chooseOutputFolder(const QString& address)
{
    edit(tr("Change the output folder"), [&address](Job& job) { tw::chooseOutputFolder(job, address); });
}

void Document::useStoredSecret(const QString& variable, const QString& name)
{
    const qsizetype plainVariables = m_job.code.env.size();
    edit(tr("Add a secret"), [&](Job& job) { useSecret(job, variable, name); });
    if (m_job.code.env.size() < plainVariables) {
        m_undoStack.clear();
        m_undoStack.resetClean();
        emit changed();
    }
    m_accountState.forgetLists();
    emit fieldRequested(FieldId::Secrets);
}

void Document::applyFix(const Fix& fix)
{
    if (fix.kind == Fix::Kind::StoreSecret) {
        emit secretRequested(fix.appliedTo(m_job).wizard.secrets.last().name);
        return;
    }
    const Job before = m_job;
    edit(fix.title, fix.edit);
    // The controls have changed, and the focus would land on any of them.
    if (m_job.code.kind == CodeKind::Container && before.code.kind != CodeKind::Container)
        emit fieldRequested(FieldId::Image);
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
        emit noticed(tr("These machines differ a little from the tier"), differences);
}

void Document::replace(const Job& job)
{
    m_undoStack.clear();
    m_refusal.clear();
    m_checks.clear();
    m_suggestedPools.reset();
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
