package main

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"time"

	"github.com/skillmanac/skillmanac/build"
	"github.com/skillmanac/skillmanac/build/serve"
)

const defaultPort = "4747"

type serveCommand struct {
	dirArgument
	Port *uint16 `placeholder:"N" help:"The port on 127.0.0.1. The default is ${port} or, if that is taken, any free one."`
}

func (*serveCommand) Help() string {
	return `Only this machine can open the preview, and nothing is written into the folder.

Examples:

  skillmanac serve
  skillmanac serve skills --port 8080`
}

func (c *serveCommand) Run(ctx context.Context) error {
	listener, err := c.listen()
	if err != nil {
		return err
	}
	defer listener.Close()
	address := "http://" + listener.Addr().String() + "/"
	return withProject(ctx, build.Options{Dir: c.Dir, CacheDir: cacheDir(), BaseURL: address}, func(project *build.Project) error {
		say("Serving %s (Ctrl-C stops it)", address)
		var last string // Errors are printed when they change, not on every save.
		return serve.Run(ctx, listener, project, func(loaded serve.Report) {
			if loaded.Err != nil {
				explain(loaded.Err)
				return
			}
			diagnostics := loaded.Preview.Diagnostics()
			if errs := errorsAmong(diagnostics); fmt.Sprint(errs) != last {
				last = fmt.Sprint(errs)
				printDiagnostics(errs)
			}
			say("%s Loaded %s: %s.", time.Now().Format(time.TimeOnly), count(loaded.Preview.Skills(), "skill"), tally(diagnostics))
		})
	})
}

func (c *serveCommand) listen() (net.Listener, error) {
	listen := func(port string) (net.Listener, error) { return net.Listen("tcp", "127.0.0.1:"+port) }
	if c.Port == nil {
		if listener, err := listen(defaultPort); err == nil {
			return listener, nil
		}
		return listen("0")
	}
	listener, err := listen(strconv.Itoa(int(*c.Port)))
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port with --port", err)
	}
	return listener, nil
}
