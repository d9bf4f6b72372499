// Fills in the messages of bmref/find/messages.py.
bmref.searchMessage = (key, values = {}) => bmref.index.messages[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
