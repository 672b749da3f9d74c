#pragma once

#include "ui/pages/Page.h"

class QGridLayout;

namespace tw {

class CloudActions;
class Exporter;
class PreflightCard;

class ReviewPage : public Page {
    Q_OBJECT

public:
    ReviewPage(Document& document, Exporter& exporter, CloudActions& cloud);

    void runPreflight();

private:
    void addFindingsCard();
    void addExports(Exporter& exporter, CloudActions& cloud);
    void addSubmit(CloudActions& cloud);
    void showQuota(QGridLayout* grid);

    PreflightCard* m_preflight;
};

} // namespace tw
