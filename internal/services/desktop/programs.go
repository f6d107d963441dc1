package desktop

import "strings"

// call is one way to do something.
type call struct {
	argv  []string
	input string
}

func command(argv ...string) call { return call{argv: argv} }

func (c call) withInput(input string) call { return call{c.argv, input} }

// powershell runs a fixed script, which finds its input in $text.
func powershell(script string) call {
	return command("powershell", "-NoProfile", "-NonInteractive", "-STA", "-Command",
		"$ErrorActionPreference = 'Stop'; Add-Type -AssemblyName System.Windows.Forms, System.Drawing; "+
			"$text = [IO.StreamReader]::new([Console]::OpenStandardInput(), [Text.Encoding]::UTF8).ReadToEnd(); "+script)
}

func (d Desktop) notifiers(text string) []call {
	switch d.os {
	case "darwin":
		return []call{command("osascript", "-e", "on run argv", "-e", `display notification (item 1 of argv) with title "Errand"`, "-e", "end run", "--", text)}
	case "windows":
		return []call{powershell("$n = [Windows.Forms.NotifyIcon]::new(); $n.Icon = [Drawing.SystemIcons]::Information; $n.Visible = $true; " +
			"$n.ShowBalloonTip(5000, 'Errand', $text, 'Info'); Start-Sleep 5; $n.Dispose()").withInput(text)}
	}
	// notify-send reads backslash escapes, and the daemon reads markup.
	return []call{command("notify-send", "--app-name=Errand", "--", "Errand", strings.NewReplacer(`\`, `\\`, "&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(text))}
}

func (d Desktop) screenshotters(path string) []call {
	switch d.os {
	case "darwin":
		return []call{command("screencapture", "-x", path)}
	case "windows":
		return []call{powershell("$s = [Windows.Forms.SystemInformation]::VirtualScreen; $b = [Drawing.Bitmap]::new($s.Width, $s.Height); " +
			"[Drawing.Graphics]::FromImage($b).CopyFromScreen($s.Left, $s.Top, 0, 0, $b.Size); $b.Save($text, [Drawing.Imaging.ImageFormat]::Png)").withInput(path)}
	}
	either := []call{command("gnome-screenshot", "-f", path), command("spectacle", "-b", "-n", "-o", path)}
	if d.has("WAYLAND_DISPLAY") {
		return append(either, command("grim", path))
	}
	return append(either, command("maim", path), command("scrot", path))
}

func (d Desktop) copiers(text string) []call {
	switch {
	case d.os == "darwin":
		return []call{command("pbcopy").withInput(text)}
	case d.os == "windows":
		return []call{powershell("Set-Clipboard -Value $text").withInput(text)}
	case d.has("WAYLAND_DISPLAY"):
		return []call{command("wl-copy", "--type", "text/plain").withInput(text)}
	}
	return []call{command("xclip", "-selection", "clipboard").withInput(text), command("xsel", "--clipboard", "--input").withInput(text)}
}

func (d Desktop) pasters() []call {
	switch {
	case d.os == "darwin":
		return []call{command("pbpaste")}
	case d.os == "windows":
		return []call{powershell("$b = [Text.Encoding]::UTF8.GetBytes([string](Get-Clipboard -Raw)); [Console]::OpenStandardOutput().Write($b, 0, $b.Length)")}
	case d.has("WAYLAND_DISPLAY"):
		return []call{command("wl-paste", "--no-newline", "--type", "text")}
	}
	return []call{command("xclip", "-selection", "clipboard", "-out"), command("xsel", "--clipboard", "--output")}
}

func (d Desktop) openers(address string) []call {
	switch d.os {
	case "darwin":
		return []call{command("open", address)}
	case "windows":
		return []call{command("rundll32", "url.dll,FileProtocolHandler", address)}
	}
	return []call{command("xdg-open", address)}
}

func (d Desktop) launchers(path string) []call {
	switch d.os {
	case "darwin":
		return []call{command("open", path)}
	case "windows":
		return []call{powershell("Invoke-Item -LiteralPath $text").withInput(path)}
	}
	return []call{command("gio", "launch", path), command("kioclient", "exec", path)}
}
