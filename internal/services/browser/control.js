// Describes the control that it is called on, and what its form holds. It runs apart from the page's scripts.
function () {
	// A field's name can shadow a property of its form.
	const own = (form, name) => Object.getOwnPropertyDescriptor(HTMLFormElement.prototype, name).get.call(form);
	const clip = (text, limit) => String(text ?? "").slice(0, limit).toWellFormed();
	const labelOf = (field) => {
		const label = field.labels?.[0]?.cloneNode(true);
		label?.querySelectorAll("select, textarea").forEach((inner) => inner.remove());
		return clip(field.ariaLabel || label?.textContent.trim() || field.placeholder || field.name || field.id, 200);
	};
	const describe = (field) => ({
		label: labelOf(field),
		name: clip(field.name, 200),
		type: field.isContentEditable ? "textarea" : clip(field.type, 20),
		autocomplete: clip(field.getAttribute("autocomplete"), 100),
		masked: !["none", undefined, ""].includes(getComputedStyle(field).webkitTextSecurity),
		value: clip(field.selectedOptions ? [...field.selectedOptions].map((option) => option.label).join(", ")
			: field.isContentEditable ? field.innerText : field.value, 20000),
		is_target: field === this,
	});

	const form = this.form instanceof HTMLFormElement ? this.form : null;
	const fields = form ? [...own(form, "elements")] : [...document.querySelectorAll("input:not([type=hidden]), select, textarea, [contenteditable]")];
	const isSent = (field) => (field.matches("input, select, textarea") || field.isContentEditable) && !field.disabled
		&& !["submit", "button", "reset", "image"].includes(field.type)
		&& (!["checkbox", "radio"].includes(field.type) || field.checked);
	return {
		connected: this.isConnected,
		disabled: this.matches(":disabled") || this.readOnly === true,
		origin: location.origin,
		href: this instanceof HTMLAnchorElement && !this.hasAttribute("download") ? this.href : "",
		page: location.href,
		action: !form ? "" : this.hasAttribute("formaction") ? this.formAction : own(form, "action"),
		editable: this.matches(":read-write, select"),
		options: [...(this.options ?? [])].filter((option) => !option.disabled).map((option) => clip(option.label, 200)),
		self: describe(this),
		fields: fields.filter(isSent).map(describe),
	};
}
