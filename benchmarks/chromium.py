"""How the tests and the benchmark start Chromium: with nothing running but the page."""

# Chromium reads only the last --disable-features, so these are repeated from Playwright's own.
_PLAYWRIGHT = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,"
    "LensOverlay,MediaRouter,PaintHolding,ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,"
    "OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
# Each window would otherwise load its address bar's pop-ups and a spare process, which takes longer than the page.
_WINDOW = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"

ARGUMENTS = [
    "--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic",
    "--disable-gpu", f"--disable-features={_PLAYWRIGHT},{_WINDOW}",
]  # fmt: skip
