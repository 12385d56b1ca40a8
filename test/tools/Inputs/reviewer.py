"""Uses the reports of reviewer.test as a reviewer would."""

from browser import Browser


def is_in_view(page, selector, box):
    frame = page.ask(box, "e.getBoundingClientRect().toJSON()")
    inner = page.ask(selector, "e.getBoundingClientRect().toJSON()")
    return frame["top"] <= inner["top"] + 1 and inner["bottom"] <= frame["bottom"] + 1


def fits(page):
    boxes = "[document.documentElement, ...document.querySelectorAll('.lines')]"
    return page.run(f"{boxes}.every(e => e.scrollWidth <= e.clientWidth)")


def finds_the_failures(page):
    page.open("many.html")
    assert page.texts("nav .badge") == ["falsifiable"] * 2 + ["valid"] * 60
    page.click("nav input")
    page.call("Input.insertText", text="GOOD5")
    assert len(page.texts("nav a")) == 11
    page.open("many.html")
    page.ask("nav select", "(e.value = 'falsifiable', e.dispatchEvent(new Event('change')))")
    assert page.texts("nav a span:first-child") == ["top.bad", "top.worse"]
    page.run("location.hash = 'property=top.good60'")
    page.until("document.querySelector('h2').textContent.includes('good60')")
    assert page.texts("nav .chosen") == ["top.good60valid"]
    assert is_in_view(page, "nav .chosen", ".links")


def keeps_its_place(page):
    def place():
        return page.texts("h2")[0], page.texts(".names b")[0], page.texts(".tree .chosen")

    page.open("calls.html")
    assert "fails at step 2" in page.texts("main > p")[0]
    page.click(".tree button", "acc~1")
    page.click(".tick", "1")
    chosen, address = place(), page.run("location.hash")
    assert chosen == ("top.a & b falsifiable", "1", ["acc~1"]), chosen
    page.load("Page.reload")
    assert place() == chosen
    page.click("nav a", "top.same")
    page.until("document.querySelector('h2').textContent.includes('same')")
    page.run("history.back()")
    page.until("document.querySelector('h2').textContent.includes('a & b')")
    assert place() == chosen
    page.open("later.html", address)
    assert place() == chosen
    page.open("many.html", address)
    assert page.texts("main") == ["This report has no property 'top.a & b'."]


def follows_the_instance(page):
    page.open("calls.html")
    page.click(".tree button", "acc~0")
    assert "o = 3" in page.texts(".note")
    page.click(".lines button", "acc~1.o = 6")
    assert page.texts(".tree .chosen") == ["acc~1"]
    assert "o = 6" in page.texts(".note") and "o = 3" not in page.texts(".note")
    page.click(".tree button", "top")
    assert "a = acc(1)" in page.texts(".here")[0]
    assert is_in_view(page, ".here", ".source")


def shows_whole_equations(page):
    page.open("calls.html")
    assert " ".join(page.texts(".excerpt")[0].split()) == "y = if a > b then 0 else a + b;"
    assert (page.texts(".excerpt .taken")[0], page.texts(".excerpt .passed")[0]) == ("a + b", "0")
    page.open("calls.html", "#property=top.same")
    assert any("if a > b" in each and "else a + b" in each for each in page.texts(".excerpt"))


def rounds_and_wraps(page):
    page.open("filter.html")
    assert page.ask(".names span", "e.scrollWidth <= e.clientWidth", "smoothed")
    assert page.texts(".names .rounded") == ["≈1.4828"]
    page.click(".names .rounded")
    assert "smoothed = 1.48280148300253869081" in page.texts(".exact")[0]
    assert len(set(page.ask("polyline", "[...e.points].map(p => p.y)"))) > 5
    page.open("lemma.html")
    assert len(page.texts("main .lines li")[0]) > 1000 and fits(page)


def works_anywhere(page):
    page.open("calls.html")
    assert page.run("window.find('the very top', false, false, true)")
    page.resize(390, 800)
    page.open("calls.html")
    assert page.ask(".view", "e.clientWidth") > 150 and page.texts(".bus") and fits(page)
    page.resize(1280, 800)
    page.open("unknown.html")
    assert "unknown" in page.texts("h2")[0] and "c = 1000000" in page.texts(".note")


def says_what_was_checked(page):
    page.open("calls.html", "#property=top.same")
    assert page.ask("a[download]", "e.download") == "top.same.smt2"
    assert page.texts("code") == ["z3 top.same.smt2"]
    page.click(".run summary")
    assert "calls.lus: SHA-256 " in page.texts(".run li")[-1]


def shows_coverage_and_cut_sets(page):
    page.open("coverage.html")
    assert page.texts(".source .is-infeasible") == ["x > 0"]
    assert page.texts(".source .is-covered") == ["x > 5"]
    page.open("cuts.html")
    assert page.texts("main .caution") == ["Under --strict it fails: its proof is vacuous."]
    page.open("cuts.html", "#property=top.either")
    page.click("main summary", "It fails without 'A' and 'B'")
    page.until("!!document.querySelector('main details .low')")


with Browser() as browser:
    finds_the_failures(browser)
    keeps_its_place(browser)
    follows_the_instance(browser)
    shows_whole_equations(browser)
    rounds_and_wraps(browser)
    works_anywhere(browser)
    says_what_was_checked(browser)
    shows_coverage_and_cut_sets(browser)
