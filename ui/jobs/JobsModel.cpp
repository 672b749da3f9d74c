#include "ui/jobs/JobsModel.h"

#include "ui/pages/Page.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Glyphs.h"

#include <QIcon>
#include <QLocale>

namespace tw {
namespace {

/// A project may make only so many calls a minute.
constexpr int maxPolledAtOnce = 20;
/// The reason for a failure can follow the failure by a minute.
constexpr qint64 lateErrorSeconds = 180;
/// For a job whose call failed, or that has long been missing.
constexpr int roundsBetweenRetries = 6;

bool mayChange(const RemoteJob& job)
{
    return !job.isFinished()
           || (job.state == JobState::Failed && job.error.isEmpty() && job.ended.isValid()
               && job.ended.secsTo(QDateTime::currentDateTimeUtc()) < lateErrorSeconds);
}

QIcon stateIcon(const Submission& job)
{
    const JobState state = job.remote.state;
    return state == JobState::Succeeded ? successIcon()
                                        : severityIcon(job.isUnconfirmed()            ? Severity::Warning
                                                       : state == JobState::Failed    ? Severity::Error
                                                       : state == JobState::Cancelled ? Severity::Note
                                                                                      : Severity::Todo);
}

} // namespace

JobsModel::JobsModel(const ServiceRegistry& registry, const Environment& environment)
    : m_registry(registry), m_environment(environment), m_history(environment.dataFolder)
{
}

JobsModel::~JobsModel()
{
    abort();
}

void JobsModel::abort()
{
    for (const auto& [service, remote] : m_remotes)
        remote->abort();
    for (const auto& remote : m_retired)
        remote->abort();
}

Remote& JobsModel::remoteFor(const QString& service)
{
    std::unique_ptr<Remote>& remote = m_remotes[service];
    if (!remote)
        remote = m_registry.findService(service)->connect(m_environment.gcloud, m_environment.retryPolicy);
    return *remote;
}

QVariant JobsModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    if (role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Name"), tr("State"), tr("Submitted"), tr("Elapsed"), tr("Cost so far"), tr("Where")}.value(
        section);
}

QVariant JobsModel::data(const QModelIndex& index, int role) const
{
    const Submission& job = m_jobs.at(index.row());
    if (role == Qt::DecorationRole && index.column() == State)
        return stateIcon(job);
    if (role == Qt::ToolTipRole && index.column() == CostSoFar)
        return asToolTip(tr("The list price per hour times the elapsed time. Your bill may differ."));
    if (role != Qt::DisplayRole)
        return {};
    const QDateTime now = QDateTime::currentDateTimeUtc();
    const auto elapsed = elapsedSeconds(job.remote, now);
    switch (index.column()) {
    case Name:
        return excerpt(job.remote.name);
    case State:
        return describeState(job);
    case Submitted:
        return QLocale().toString(job.remote.created.toLocalTime(), "d MMM hh:mm");
    case Elapsed:
        return elapsed ? describeElapsed(*elapsed) : "–";
    case CostSoFar: {
        const Money cost = costSoFar(job, m_registry, now);
        return !elapsed      ? "–"
               : !cost.usd() ? formatMoney(cost)
                             : (job.job.tuning ? tr("up to %1") : tr("≈ %1")).arg(formatMoney(cost));
    }
    default:
        return job.isOwn ? tr("%1, sent from here").arg(excerpt(job.remote.address.region))
                         : excerpt(job.remote.address.region);
    }
}

int JobsModel::rowOf(const RemoteJob& job) const
{
    // A clone made in the console carries the original's label, so where both have an id, that decides.
    const auto found = std::find_if(m_jobs.begin(), m_jobs.end(), [&job](const Submission& other) {
        return job.address.id.isEmpty() || other.isUnconfirmed()
                   ? !job.submissionId.isEmpty() && other.remote.submissionId == job.submissionId
                   : other.remote.address == job.address;
    });
    return found == m_jobs.end() ? -1 : int(found - m_jobs.begin());
}

void JobsModel::take(const Submission& job)
{
    if (const int row = rowOf(job.remote); row >= 0) {
        Submission& known = m_jobs[row];
        const bool isNews =
            known.isUnconfirmed() || known.remote.state != job.remote.state || known.remote.error != job.remote.error;
        if (job.isUnconfirmed() || (known.remote.isFinished() && !job.remote.isFinished()))
            return;
        known.learn(job.remote);
        if (known.isOwn && isNews)
            std::ignore = m_history.save(known); // The cloud has the truth, so a failure here loses nothing.
        emit dataChanged(index(row, 0), index(row, Columns - 1));
        return;
    }
    const auto later = std::find_if(m_jobs.cbegin(), m_jobs.cend(), [&job](const Submission& other) {
        return other.remote.created < job.remote.created;
    });
    const int row = int(later - m_jobs.cbegin());
    beginInsertRows({}, row, row);
    m_jobs.insert(row, job);
    endInsertRows();
}

void JobsModel::reload(const JobAddress& place)
{
    // The user may have signed in since the trouble.
    if (std::exchange(m_hadTrouble, false)) {
        for (auto& [service, remote] : std::exchange(m_remotes, {}))
            m_retired.push_back(std::move(remote));
    }
    m_failing.clear();
    m_polls = 0;
    const bool hasMoved = std::exchange(m_place, place) != place;
    for (int row = rowCount() - 1; hasMoved && row >= 0; --row) {
        if (!m_jobs[row].isOwn)
            forget(m_jobs.at(row));
    }
    QStringList problems;
    for (const Submission& job : m_history.load(&problems)) {
        if (m_registry.findService(job.job.service) && rowOf(job.remote) < 0)
            take(job);
    }
    emit troubled(problems.value(0));
    ++m_listing;
    m_nextPage.clear();
    m_isListing = false;
    if (!place.region.isEmpty())
        listMore();
    emit listingChanged();
    poll();
}

void JobsModel::listMore()
{
    using Page = std::pair<QList<Submission>, QString>;
    if (std::exchange(m_isListing, true))
        return;
    emit listingChanged();
    m_background.run(
        [this, &remote = remoteFor(m_place.service), place = m_place, page = m_nextPage] {
            return remote.list(place, page).map([this](const JobListing& listing) {
                Page read{{}, listing.nextPage};
                for (const RemoteJob& job : listing.jobs)
                    read.first.append(fromListing(job, m_registry));
                return read;
            });
        },
        [this, listing = m_listing](const CloudResult<Page>& page) {
            if (listing != m_listing)
                return;
            m_isListing = false;
            if (page) {
                for (const Submission& job : page->first)
                    take(job);
                m_nextPage = page->second;
            } else {
                m_hadTrouble = true;
                emit troubled(tr("The project’s jobs can’t be listed. %1").arg(page.error().message));
            }
            emit listingChanged();
        });
}

void JobsModel::poll()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, Elapsed), index(rowCount() - 1, CostSoFar));
    if (m_pending > 0)
        return;
    const bool isFullRound = m_polls++ % roundsBetweenRetries == 0;
    for (const Submission& job : std::as_const(m_jobs)) {
        const bool isUnlikely =
            m_failing.contains(job.remote.name)
            || (job.isUnconfirmed() && job.remote.created.secsTo(QDateTime::currentDateTimeUtc()) > lateErrorSeconds);
        if (mayChange(job.remote) && (isFullRound || !isUnlikely) && (job.isOwn || m_pending < maxPolledAtOnce))
            refresh(job);
    }
}

void JobsModel::refresh(const Submission& job)
{
    ++m_pending;
    m_background.run(
        [job, &remote = remoteFor(job.job.service)] { return refreshed(job, remote); },
        [this, name = job.remote.name](const CloudResult<Submission>& fresh) {
            --m_pending;
            const bool wasFailing = m_failing.removeAll(name) > 0;
            if (!fresh) {
                m_hadTrouble = true;
                m_failing.append(name);
                emit troubled(tr("The state of %1 may be out of date. %2").arg(excerpt(name), fresh.error().message));
                return;
            }
            if (wasFailing && m_failing.isEmpty())
                emit troubled({});
            if (rowOf(fresh->remote) >= 0)
                take(*fresh);
        });
}

void JobsModel::cancel(const Submission& job)
{
    ++m_cancelling;
    emit troubled(tr("Asking the service to stop %1…").arg(excerpt(job.remote.name)));
    m_urgent.run([job, &remote = remoteFor(job.job.service)] { return remote.cancel(job.remote.address); },
                 [this, job](const CloudResult<void>& cancelled) {
                     --m_cancelling;
                     emit troubled({});
                     refresh(job);
                     emit cancelAnswered(cancelled ? QString() : cancelled.error().message);
                 });
}

void JobsModel::forget(const Submission& job)
{
    const int row = rowOf(job.remote);
    if (row < 0)
        return;
    if (job.isOwn)
        m_history.forget(job);
    beginRemoveRows({}, row, row);
    m_jobs.removeAt(row);
    endRemoveRows();
}

} // namespace tw
