// Keeps a form's state in the address, so that it can be shared and survives Back.
bmref.keepInAddress = (form, draw) => {
  const fields = [...form.elements].filter((field) => field.name);
  const usual = (field) => (field.type === "checkbox" ? undefined : field.options[0].value);

  function write() {
    const changed = [...new FormData(form)].filter(([name, value]) => value !== usual(fields.find((field) => field.name === name)));
    history.replaceState(null, "", changed.length ? `?${new URLSearchParams(changed)}` : location.pathname);
  }

  function read() {
    const wanted = new URLSearchParams(location.search);
    for (const field of fields) {
      if (field.type === "checkbox") field.checked = wanted.getAll(field.name).includes(field.value);
      else field.selectedIndex = Math.max(0, [...field.options].findIndex((option) => option.value === wanted.get(field.name)));
    }
    draw(fields.filter((field) => field.options && wanted.get(field.name) && field.value !== wanted.get(field.name)));
  }

  function update() {
    draw([]);
    write();
  }

  form.addEventListener("change", update);
  form.addEventListener("reset", () => setTimeout(update));
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("popstate", () => location.hash || read());
  read();
};
