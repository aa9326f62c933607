from lexmap.site.main import main

main()
