#pragma once

#include "ui/pages/Page.h"

class QGridLayout;

namespace tw {

class Exporter;

class ReviewPage : public Page {
    Q_OBJECT

public:
    ReviewPage(Document& document, Exporter& exporter);

private:
    void addFindingsCard();
    void addExports(Exporter& exporter);
    void showSummary(QGridLayout* grid);
    void showQuota(QGridLayout* grid);
};

} // namespace tw
