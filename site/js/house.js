// The house rulings: those that the site was built with, and over them those set on this device.
(() => {
  const device = bmref.onDevice("bmrefHouse", 1);

  // By dispute: "yes" or "no". A dispute that is open is left out.
  function rulings() {
    const built = Object.entries(bmref.house).map(([dispute, { ruling }]) => [dispute, ruling]);
    const all = Object.entries({ ...Object.fromEntries(built), ...device.value });
    return Object.fromEntries(all.filter(([, ruling]) => ruling === "yes" || ruling === "no"));
  }

  // By dispute: "yes", "no" or "open".
  function set(changes) {
    device.refresh();
    device.save({ ...device.value, ...changes });
  }

  bmref.houseRulings = { rulings, set, watch: device.watch, warning: () => device.warning("your house rulings") };
})();
