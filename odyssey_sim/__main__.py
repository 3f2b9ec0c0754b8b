from odyssey_sim.cli import main

main()
