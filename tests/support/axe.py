"""axe-core, run on a page as it stands."""

from importlib.resources import files

SOURCE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
SERIOUS = ("serious", "critical")
_OPTIONS = {
    "light": {"rules": {"target-size": {"enabled": True}}},
    "dark": {"runOnly": ["color-contrast", "link-in-text-block"]},  # Only colours differ.
}

_RUN = """async (options) => {
    // Text that is fading in has the contrast of half its ink.
    const passing = document.getAnimations().filter((animation) =>
        animation.playState === "running" && animation.effect.getComputedTiming().endTime < 3000);
    await Promise.allSettled(passing.map((animation) => animation.finished));
    return (await axe.run({ resultTypes: ["violations"], preload: false, ...options })).violations;
}"""


def faults_of(page, impacts=SERIOUS):
    """A line for each element at fault, in the light theme and in the dark."""
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(SOURCE)  # Not a script tag, which the site's security policy would block.
    faults = []
    for theme, options in _OPTIONS.items():
        page.emulate_media(color_scheme=theme)
        faults += [
            f"{page.url} ({theme}) {rule['id']}: {node['html'][:160]}\n{node['failureSummary']}"
            for rule in page.evaluate(_RUN, options)
            for node in rule["nodes"]
            if node["impact"] in impacts
        ]
    page.emulate_media(color_scheme="null")
    return faults


def assert_accessible(page):
    faults = faults_of(page)
    assert not faults, "\n\n".join(faults)
