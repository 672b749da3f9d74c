#include "ui/window/TopBar.h"

#include "models/job/Placeholders.h"
#include "ui/document/Document.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Glyphs.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/Theme.h"

#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>

namespace tw {
namespace {

/// The bucket belongs to the job, and billing often can't be seen.
bool isAccountReady(const QList<SetupStep>& steps)
{
    return !steps.isEmpty() && std::all_of(steps.begin(), steps.end(), [](const SetupStep& step) {
        const CheckStatus status = step.result.status;
        return status == CheckStatus::Passed || step.id == SetupStep::Id::Bucket
               || (step.id == SetupStep::Id::Billing && status == CheckStatus::Unknown);
    });
}

} // namespace

TopBar::TopBar(Document& document)
    : m_document(document), m_home(makeLinkButton(tr("‹ Home"), "home")), m_title(makeLabel({}, TextStyle::Heading)),
      m_job(makeLinkButton({}, "backToJob")), m_account(makeButton({}, "accountChip"))
{
    setObjectName("topBar");
    m_title->setWordWrap(false);
    auto* icon = new IconLabel(QGuiApplication::windowIcon());
    icon->setFixedSize(space::xl, space::xl);
    QHBoxLayout* row = makeRow(this, space::s, space::s);
    row->setContentsMargins(space::l, space::s, space::l, space::s);
    row->addWidget(icon);
    row->addWidget(m_home);
    row->addWidget(m_title, 1);
    row->addWidget(m_job);
    if (!document.environment().demoBuckets().isEmpty()) {
        QLabel* demo = makeLineLabel(tr("Demo: nothing is billed"), TextStyle::Strong);
        demo->setObjectName("demoBadge");
        row->addWidget(demo);
    }
    row->addWidget(m_account);

    connect(m_home, &QPushButton::clicked, this, &TopBar::homeChosen);
    connect(m_job, &QPushButton::clicked, this, &TopBar::jobChosen);
    connect(m_account, &QPushButton::clicked, this, &TopBar::accountChosen);
    connect(&document, &Document::changed, this, &TopBar::refresh);
}

void TopBar::setScreen(Screen screen, bool hasJob)
{
    m_screen = screen;
    m_hasJob = hasJob;
    m_home->setVisible(screen != Screen::Home);
    m_job->setVisible(hasJob && screen != Screen::Wizard);
    refresh();
}

QString TopBar::shortened(const QString& text) const
{
    return fontMetrics().elidedText(excerpt(text), Qt::ElideMiddle, textWidth(28));
}

QString TopBar::describeAccount() const
{
    const SignInStatus& signIn = m_document.accountState().signIn();
    if (!signIn.isSignedIn)
        return tr("Sign in or try the demo");
    const Capabilities& capabilities = m_document.service().capabilities();
    const QString& project = m_document.job().run.project;
    QStringList parts{shortened(signIn.name)};
    if (!capabilities.hasProjects())
        parts.append(capabilities.vendor);
    else if (project.isEmpty() || !placeholderIn(project, FieldId::Project).isEmpty())
        parts.append(tr("Choose a project"));
    else
        parts.append(shortened(project));
    parts.removeAll(QString());
    return parts.join(" · ");
}

void TopBar::refresh()
{
    const QString& jobName = m_document.job().run.name;
    const QString name = m_hasJob && !jobName.isEmpty() ? shortened(jobName) : tr("Unnamed job");
    m_title->setText(m_screen == Screen::Wizard ? name : m_screen == Screen::Jobs ? tr("Your jobs") : "Trainwright");
    m_job->setText(withoutMnemonics(tr("Back to %1 ›").arg(name)));

    const AccountState& account = m_document.accountState();
    m_account->setText(u' ' + withoutMnemonics(describeAccount())); // The space keeps the text from touching the icon.
    m_account->setToolTip(asToolTip(account.signIn().description));
    if (const bool isReady = isAccountReady(account.setup()); std::exchange(m_isAccountReady, isReady) != isReady)
        m_account->setIcon(isReady ? successIcon() : openIcon());
}

} // namespace tw
